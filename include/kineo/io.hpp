// Readers, writers and hot reload. Needs nlohmann/json: link `kineo::io`.
#pragma once

#include <kineo/io/clip_file.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>
