# `make TEST=GLOB` makes `test` for each matching row of test.rc. `fabricscope env` writes this file.

SHELL = bash

ifneq ($(wildcard test.rc),)
TEST ?= *
.DEFAULT_GOAL := rows

.PHONY: rows clean remove-rows
rows:
	+@$(if $(findstring n,$(firstword -$(MAKEFLAGS))),echo) fabricscope make-rows '$(TEST)' '$(MAKE)' '$(firstword $(MAKEFILE_LIST))'

clean: remove-rows

remove-rows:
	@for log in test-*/make-log; do [ ! -f "$$log" ] || rm -r "$${log%/make-log}"; done
else
# In a row's folder, TEST is its name.
row-pairs := $(shell fabricscope row-pairs .. '$(TEST)')
$(foreach pair,$(row-pairs),$(eval $(pair)))
.DEFAULT_GOAL := test
endif
