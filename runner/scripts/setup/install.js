// Installs the locked dependencies unless they are there. Plain JavaScript: it runs before any tool is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** @returns {boolean} */
function isInstalled() {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, { version, optional }]) => {
    if (!folder.includes('node_modules/') || optional) return true;
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) && (!version || readJson(manifest).version === version);
  });
}

const least = readJson('package.json').engines.node.replace('>=', '');
if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
  console.error(`Witness needs Node ${least} or later, and this is ${process.versions.node}. Update Node.`);
  process.exit(2);
}

if (!isInstalled()) {
  console.error('Installing dependencies');
  // No dependency needs its install script, and the build follows as a step of its own.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=warn';
  process.exit(spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1);
}
