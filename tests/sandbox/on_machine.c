/* on_machine [user] [container] [no-close-range] [no-landlock] [no-notifications] [no-ptrace] [no-seccomp] --
 * COMMAND... Runs a command as an ordinary user, as in a container, or as if the kernel lacked a mechanism. */
#include <errno.h>
#include <grp.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { ordinary_user = 64123 };

/* What Docker's default profile refuses, of all that a sandbox or a language's runtime might try. */
static int refuse_as_containers_do(scmp_filter_ctx filter) {
  const char* refused[] = {"unshare",     "setns",           "mount",       "umount2",       "pivot_root",
                           "bpf",         "perf_event_open", "userfaultfd", "keyctl",        "kcmp",
                           "pidfd_getfd", "io_uring_setup",  "mbind",       "get_mempolicy", "set_mempolicy"};
  const scmp_datum_t namespaces[] = {CLONE_NEWNS, CLONE_NEWUSER, CLONE_NEWPID, CLONE_NEWNET};
  int failed = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
  for (size_t at = 0; at < sizeof refused / sizeof *refused; ++at) {
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(refused[at]), 0);
  }
  for (size_t at = 0; at < sizeof namespaces / sizeof *namespaces; ++at) {
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                               SCMP_A0(SCMP_CMP_MASKED_EQ, namespaces[at], namespaces[at]));
  }
  return failed | seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(personality), 1,
                                   SCMP_A0(SCMP_CMP_EQ, ADDR_NO_RANDOMIZE));
}

static int apply(scmp_filter_ctx filter, const char* word) {
  const scmp_datum_t listener = SECCOMP_FILTER_FLAG_NEW_LISTENER;
  if (strcmp(word, "user") == 0) {
    return geteuid() == 0 && (setgroups(0, NULL) || setgid(ordinary_user) || setuid(ordinary_user));
  }
  if (strcmp(word, "container") == 0) return refuse_as_containers_do(filter);
  if (strcmp(word, "no-close-range") == 0) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(close_range), 0);
  }
  if (strcmp(word, "no-landlock") == 0) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  }
  if (strcmp(word, "no-ptrace") == 0) return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(ptrace), 0);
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
