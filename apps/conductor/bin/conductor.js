#!/usr/bin/env node
import { launch } from "@nightloom/cli/launch";

await launch(new URL("../dist/main.js", import.meta.url));
