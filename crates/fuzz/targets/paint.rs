#![no_main]

fabricscope_fuzz::under_libfuzzer!(paint);
