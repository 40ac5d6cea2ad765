#include "referee/agents/grpc/endpoint.hpp"

#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/agents/grpc/outage.hpp"
#include "tests/support/workspace.hpp"

namespace arena::referee {
namespace {

using namespace std::chrono_literals;

TEST(Address, WithoutAHostIsOnLoopback) {
  EXPECT_EQ(Address::parse("5000").text(), "127.0.0.1:5000");
  EXPECT_EQ(Address::parse(":5000").text(), "127.0.0.1:5000");
}

TEST(Address, IsLocalOnlyIfItCannotLeaveTheMachine) {
  for (const char* text : {"localhost:1", "127.8.9.1:1", "[::1]:1", "unix:a"}) {
    EXPECT_TRUE(Address::parse(text).is_local()) << text;
  }
  for (const char* text : {"0.0.0.0:1", "127.0.0.1.example:1", "[::]:1"}) {
    EXPECT_FALSE(Address::parse(text).is_local()) << text;
  }
}

TEST(Address, WithoutAUsablePortIsRefused) {
  for (const char* text : {"", "host", "host:", "host:65536", "host:-1", "::1:5", "http://host:5", "unix:"}) {
    EXPECT_THROW(Address::parse(text), InputError) << text;
  }
}

TEST(Endpoint, SocketMayBeWrittenInAnyUsualWay) {
  for (const char* spec : {"unix:/run/a.sock", "grpc://unix:/run/a.sock", "grpc://unix:///run/a.sock",
                           "grpc:///run/a.sock", "grpc://unix:a.sock"}) {
    EXPECT_EQ(Endpoint::parse(spec, "/run").text(), "grpc://unix:/run/a.sock") << spec;
  }
}

TEST(Endpoint, TokenIsNeverSentAcrossTheNetworkInTheClear) {
  const test::Workspace folder;
  folder.write("token", "\xEF\xBB\xBFsesame\r\n");
  EXPECT_EQ(Endpoint::parse("grpcs://agent.example:1?token_file=token", folder.path()).token, "sesame");
  EXPECT_EQ(Endpoint::parse("grpc://localhost:1?token_file=token", folder.path()).token, "sesame");
  EXPECT_THROW(Endpoint::parse("grpc://agent.example:1?token_file=token", folder.path()), InputError);
}

TEST(Endpoint, MisplacedTokenIsRefusedWithoutBeingShown) {
  for (const char* spec : {"grpcs://sesame@host:1", "grpcs://host:1?token=sesame", "grpcs://host:1?sesame",
                           "grpcs://host:1?token_env=sesame"}) {
    EXPECT_THAT([&] { Endpoint::parse(spec, {}); },
                testing::ThrowsMessage<InputError>(testing::Not(testing::HasSubstr("sesame"))));
  }
}

TEST(Endpoint, NameLeavesOutTheOptions) {
  EXPECT_EQ(endpoint_name("grpcs://agent.example:443?ca=a.pem"), "agent.example-443");
  EXPECT_EQ(endpoint_name("grpc://unix:/run/team.sock"), "team");
}

TEST(Outage, IsWaitedForOnceAndThenTriedSeldom) {
  const Outage::Clock::time_point start(1000s);
  Outage outage(30s);
  EXPECT_TRUE(outage.failed(start, start + 10s));
  EXPECT_TRUE(outage.worth_trying(start + 10s));
  EXPECT_FALSE(outage.failed(start + 25s, start + 35s));
  EXPECT_FALSE(outage.worth_trying(start + 134s));
  EXPECT_TRUE(outage.worth_trying(start + 135s));
  EXPECT_FALSE(outage.failed(start + 135s, start + 136s));
}

TEST(Outage, AfterARecoveryIsWaitedForAfresh) {
  const Outage::Clock::time_point start(1000s);
  Outage outage(30s);
  outage.failed(start, start + 40s);
  outage.succeeded();
  EXPECT_TRUE(outage.worth_trying(start + 41s));
  EXPECT_TRUE(outage.failed(start + 41s, start + 42s));
}

}  // namespace
}  // namespace arena::referee
