#!/usr/bin/env node
// The `dsh-verify-mcp` executable: the MCP server, under dsh-verify's name.
import { main } from '../cli/main.ts';

void main('dsh-verify', ['mcp', ...process.argv.slice(2)]);
