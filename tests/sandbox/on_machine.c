/* on_machine [user] [no-landlock] [no-notifications] [no-seccomp] -- COMMAND...
 * Runs a command as an ordinary user, or as if the kernel lacked a mechanism. */
#include <errno.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { ordinary_user = 64123 };

static int apply(scmp_filter_ctx filter, const char* word) {
  const scmp_datum_t listener = SECCOMP_FILTER_FLAG_NEW_LISTENER;
  if (strcmp(word, "user") == 0) {
    return geteuid() == 0 && (setgroups(0, NULL) || setgid(ordinary_user) || setuid(ordinary_user));
  }
  if (strcmp(word, "no-landlock") == 0) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  }
  if (strcmp(word, "no-notifications") == 0) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(seccomp), 1,
                            SCMP_A1(SCMP_CMP_MASKED_EQ, listener, listener));
  }
  return strcmp(word, "no-seccomp") != 0 || seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0) ||
         seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1, SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
}

int main(int count, char** words) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  int next = 1;
  for (; next < count && strcmp(words[next], "--") != 0; ++next) {
    if (apply(filter, words[next]) != 0) return 125;
  }
  if (next + 1 >= count || seccomp_load(filter) != 0) return 125;
  execvp(words[next + 1], words + next + 1);
  return 127;
}
