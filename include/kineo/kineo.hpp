// All of Kineo that needs only the standard library.
#pragma once

#include <kineo/rollback/event_ledger.hpp>
#include <kineo/rollback/sync_test.hpp>
#include <kineo/sprite/sheet.hpp>
#include <kineo/systems.hpp>
