import { expect, it } from 'vitest';
import { asComputed } from './style-values.ts';

const doubted = (declarations: string[]) =>
  declarations.filter((each) => asComputed(...(each.split(': ') as [string, string])).isDoubtful);

it('doubts what a browser would write another way', () => {
  const written = [
    'margin: 0 auto',
    'padding: 4px 4px',
    'font-size: 12pt',
    'width: 50%',
    'width: calc(1px + 2px)',
    'opacity: .5',
    'opacity: 1.0',
    'display: BLOCK',
    'line-height: 1.5',
    'transition-duration: 200ms',
    'box-shadow: 1px 1px rgb(0, 0, 0)',
    'background-image: linear-gradient(red, blue)',
    'color: currentcolor',
    'font-family: Open Sans',
    'font-family: "Arial"',
  ];
  expect(doubted(written)).toEqual(written);
});

it('trusts what is computed already, or can be', () => {
  const written = [
    'margin-left: 0',
    'color: #F00',
    'font-weight: bold',
    'padding: 4px 8px',
    'opacity: 0.5',
    'display: inline-block',
    'content: "Red 5em"',
    'transform: matrix(1, 0, 0, 1, 0, 20)',
    'box-shadow: rgba(0, 0, 0, 0.2) 0px 1px 2px 0px',
    'font-family: "Open Sans", Arial, sans-serif',
  ];
  expect(doubted(written)).toEqual([]);
});
