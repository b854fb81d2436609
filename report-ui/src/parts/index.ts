export { coloursIn, Swatch, WithSwatches } from './colours.tsx';
export { Brand, Icon, type IconName, Logo } from './icons.tsx';
export { Note, type Tone } from './note.tsx';
export { counted, runCommand } from './words.ts';
