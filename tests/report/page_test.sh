#!/bin/sh
# Steps reports in headless Chromium, and checks what they show.
set -eu
MAKEFLAGS='' make -s page-tools >/dev/null
CHROMIUM=$(command -v chromium) NODE_PATH=build/page-tools/node_modules node tests/report/page.cjs
