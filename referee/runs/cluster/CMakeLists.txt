arena_add_module(cluster shards.cpp slurm.cpp slurm_run.cpp)
target_link_libraries(referee_cluster PUBLIC referee_tournament PRIVATE referee_entry)
arena_compile_quickly(referee_cluster)
