pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
add_executable(on_machine on_machine.c)
target_link_libraries(on_machine PRIVATE PkgConfig::seccomp)
set_target_properties(on_machine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

arena_add_test(sandbox quick check_test.cpp guards_test.cpp playground.cpp step_marks_test.cpp submissions_test.cpp
               verdicts_test.cpp
               LINK referee_check PkgConfig::seccomp nlohmann_json::nlohmann_json
               SLOW Check.Notices* Check.Traces* On/Guards.*With* Submissions.AFullDisk* Submissions.ATemplateBomb*
                    Submissions.OrdinaryCpp* Verdicts.AnAgentThatWaits* Episodes.TimeWhile*)
add_dependencies(test_sandbox arena arena-host misbehaving_agents on_machine agent-micromouse-flood-fill
                 agent-micromouse-wall-follower)
