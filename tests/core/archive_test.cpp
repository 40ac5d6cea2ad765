#include "referee/base/system/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

using testing::HasSubstr;

struct Entry {
  std::string path;
  std::string content;
  unsigned type = AE_IFREG;
};

/// A link's content is its target.
std::string tar_gz(const std::vector<Entry>& entries) {
  std::string bytes(mebibyte, '\0');
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_gnutar(writer);
  archive_write_add_filter_gzip(writer);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const Entry& entry : entries) {
    archive_entry* header = archive_entry_new();
    archive_entry_set_pathname(header, entry.path.c_str());
    archive_entry_set_filetype(header, entry.type);
    if (entry.type == AE_IFLNK) archive_entry_set_symlink(header, entry.content.c_str());
    if (entry.type == AE_IFREG) archive_entry_set_size(header, static_cast<la_int64_t>(entry.content.size()));
    archive_write_header(writer, header);
    if (entry.type == AE_IFREG) archive_write_data(writer, entry.content.data(), entry.content.size());
    archive_entry_free(header);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

std::string refusal(const std::string& bytes) {
  try {
    read_archive("hand-in.tgz", bytes, {.most_mib = 1, .most_files = 3});
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Archive, GivesItsFilesWithCleanPathsAndCopiesOfInnerLinks) {
  const std::string bytes =
      tar_gz({{"./a/é b.cpp", "code"}, {"a\\c.h", "header"}, {"__MACOSX/._a", "x"}, {"link", "a/c.h", AE_IFLNK}});
  ASSERT_TRUE(is_archive(bytes));
  std::vector<std::string> found;
  for (const ArchivedFile& file : read_archive("x", bytes, {})) found.push_back(file.path + "=" + file.content);
  EXPECT_THAT(found, testing::ElementsAre("a/c.h=header", "a/é b.cpp=code", "link=header"));
}

TEST(Archive, AnEntryThatCouldLeaveItIsRefusedByName) {
  EXPECT_EQ(refusal(tar_gz({{"a/../../x", ""}})), "hand-in.tgz: 'a/../../x' has '..' in its path");
  EXPECT_THAT(refusal(tar_gz({{"/x", ""}})), HasSubstr("'/x' is an absolute path"));
  EXPECT_THAT(refusal(tar_gz({{"a/x", "../../y", AE_IFLNK}})), HasSubstr("'a/x' is a link that leaves"));
  EXPECT_THAT(refusal(tar_gz({{"x", "/y", AE_IFLNK}})), HasSubstr("'x' is a link that leaves"));
  EXPECT_THAT(refusal(tar_gz({{"pipe", "", AE_IFIFO}})), HasSubstr("'pipe' is not an ordinary file"));
  EXPECT_THAT(refusal(tar_gz({{"a", ""}, {"a/b", ""}})), HasSubstr("both a file and a folder"));
}

TEST(Archive, TooMuchContentIsRefused) {
  EXPECT_THAT(refusal(tar_gz({{"zeros", std::string(2 * mebibyte, '\0')}})), HasSubstr("limit of 1 MiB, at 'zeros'"));
  EXPECT_THAT(refusal(tar_gz({{"a", ""}, {"b", ""}, {"c", ""}, {"d", ""}})), HasSubstr("limit of 3 files"));
}

TEST(Archive, ACutOffOneIsDamaged) {
  EXPECT_THAT(refusal(tar_gz({{"a", "content"}}).substr(0, 40)), HasSubstr("damaged"));
}

}  // namespace
}  // namespace arena::referee
