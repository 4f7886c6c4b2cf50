"""The wire format's limits. Writers refuse what exceeds one, and readers skip it."""

BODY_BYTES_MAX = 4 * 1024 * 1024
PROVENANCE_BYTES_MAX = 2 * 1024 * 1024
NESTING_MAX = 64
NAME_BYTES_MAX = 128
KEY_BYTES_MAX = 256
RELIES_ON_MAX = 1024
SAW_MAX = 8192
SOURCES_MAX = 64
OUTPUTS_MAX = 999
INTEGER_MAX = 2**53 - 1
