// Files as the readers see them, for tools that work beside those. A path that is text is UTF-8, with `/` between
// parts.
#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/files/stamp.hpp>

namespace kineo::io {

/// `utf8Of(path)` gives a `std::filesystem::path` as text, and `nativePath(text)` turns it back.
using detail::nativePath;
using detail::utf8Of;

/// `extensionOf(text)` is in lower case, with its dot. It is empty if there is none.
using detail::extensionOf;

/// `readFile(path, options = {})` gives the bytes of a file on the disk, or in the archive of the options.
using detail::readFile;

/// `toUtf8(bytes, storage)` gives text that was saved in UTF-8, UTF-16 or UTF-32 as plain UTF-8, or none if it is
/// broken.
using detail::toUtf8;

/// `saveFile(path, bytes)` is atomic: a reader sees the old bytes or the new, and a failure leaves the old.
using detail::saveFile;

/// The disk or an `Archive`, with `isFile`, `isFolder`, `read`, and `list`, which gives a `Listing` of sorted names.
using detail::Files;
using detail::Listing;

/// Remembers a file or a folder, and tells whether it has `changed`.
using detail::Stamp;

} // namespace kineo::io
