// Converts the name of a CSS property to kebab-case.

/** A property's name as CSS writes it. A spec may give it in camelCase. */
export const kebabCase = (prop: string): string =>
  prop.startsWith('--')
    ? prop
    : prop
        .replace(/^(webkit|moz)(?=[A-Z])/, '-$1')
        .replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
        .replace(/^css-float$/, 'float');
