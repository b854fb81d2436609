#!/usr/bin/env node
import { main } from '../cli/main.ts';

void main('witness', process.argv.slice(2));
