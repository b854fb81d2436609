#!/usr/bin/env node
// The `dsh-verify-mcp` executable: the MCP server, under dsh-verify's name.
import { start } from '../cli/start.ts';

start('dsh-verify', ['mcp', ...process.argv.slice(2)]);
