// Converts an offset in a text to a line and a column, both from 1, whichever line endings it has.
export interface Position {
  line: number;
  column: number;
}

export function positionFinder(text: string): (offset: number) => Position {
  const lineStarts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) lineStarts.push(lineEnd.lastIndex);
  return (offset) => {
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
  };
}
