from judgeaudit.formats.sources import cache_dir as cache_dir
