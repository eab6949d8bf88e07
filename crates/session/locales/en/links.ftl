## Why a link is refused

link-damaged = It is damaged, perhaps because only part of it was copied.
link-version = It is a version { $found } link, and this Tickscope reads up to version { $known }. Use a newer Tickscope.
