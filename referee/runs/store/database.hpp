#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace arena::referee {

/// Binds as bytes, where a plain string binds as text.
struct Blob {
  std::string_view bytes;
};

/// A prepared SQL statement. Values reach SQL only through `with`, which copies them.
class Statement {
 public:
  explicit Statement(sqlite3_stmt* statement);

  /// Starts again with these parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Moves to the next row; false at the end.
  bool next();
  void run();
  /// The first column of the first row, if there is one.
  std::optional<std::int64_t> first_integer();
  void reset();

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  double real(int column) const;
  /// Text or a blob; it lasts until the next row.
  std::string_view bytes(int column) const;
  std::string text(int column) const { return std::string(bytes(column)); }

 private:
  void bind(int index, std::integral auto value) { bind_integer(index, static_cast<std::int64_t>(value)); }
  void bind_integer(int index, std::int64_t value);
  void bind(int index, double value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void check(int status) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// What a database file must be. Raise `version` only together with a migration from every older one.
struct Schema {
  int application_id = 0;
  int version = 0;
  const char* sql = "";
};

/// One SQLite connection, for one thread at a time. A file that is no database or is damaged is an `InputError`.
class Database {
 public:
  Database(const std::filesystem::path& file, bool create);

  bool is_empty() const;
  /// Gives an empty file this schema. Throws `InputError` for a file of another program, or of a newer version.
  void create_or_check(const Schema& schema);
  /// Takes the file and its logs away from other users.
  void close_to_others() const;
  /// Lets readers and a writer work at once. It does nothing on a network file system, which cannot support that.
  void use_write_ahead_log();

  /// Statements with no parameters, whose rows are not wanted.
  void execute(const std::string& sql);
  bool try_execute(const std::string& sql);
  Statement prepare(std::string_view sql) const;
  /// How long to wait for another process's lock.
  void set_patience(int milliseconds);

 private:
  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// Rolls back unless committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(database) { database_.execute("BEGIN IMMEDIATE"); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!committed_) database_.try_execute("ROLLBACK");
  }

  void commit() {
    database_.execute("COMMIT");
    committed_ = true;
  }

 private:
  Database& database_;
  bool committed_ = false;
};

}  // namespace arena::referee
