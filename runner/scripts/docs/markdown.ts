// Escapes text for the generated Markdown pages.

export const code = (text: string): string => `\`${text}\``;
export const row = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
export const prose = (text = ''): string => text.replace(/[\\*<]/g, '\\$&');
