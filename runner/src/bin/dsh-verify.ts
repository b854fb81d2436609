#!/usr/bin/env node
import { main } from '../cli/main.ts';

void main('dsh-verify', process.argv.slice(2));
