// Readers, writers and hot reload. Link `kineo::io`, which needs nlohmann/json.
#pragma once

#include <kineo/io/character.hpp>
#include <kineo/io/clip_file.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/files.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/reload.hpp>
#include <kineo/io/rig_set.hpp>
#include <kineo/io/rigs.hpp>
#include <kineo/io/state.hpp>
#include <kineo/io/timeline_file.hpp>
#include <kineo/io/watcher.hpp>
