// Spells a command for a message that tells the user what to run next.

/**
 * The command as the user can type it next: one that npx started is not on their PATH. `--no` keeps npx from fetching a
 * stranger's package of that name. Without `--`, npx would take a flag that follows the name for its own.
 */
export const asTyped = (name: string): string => (process.env.npm_command === 'exec' ? `npx --no -- ${name}` : name);
