import { expect, test } from 'vitest';
import { lineInTemplate } from './template-line.ts';

const SOURCE = `<script setup>const a = '<h1>';</script>
<template><!-- <h1> -->
  <h1>Shop</h1>
  <p class="price" :title="a > 1">Total {{ total }}</p>
  <p class="price">Tax {{ tax }}</p>
  <my-button kind="main"
    @click="save">Save</my-button>
  <MyButton kind="plain">Save</MyButton>
  <td>{{ a }}</td>
  <td>{{ b }}</td>
</template>`;

test.for([
  [{ tag: 'h1', text: 'Shop' }, 3],
  [{ tag: 'p', props: { class: 'price red' }, text: 'Tax 4' }, 5],
  [{ tag: 'MyButton', props: { kind: 'main' }, text: 'Save' }, 6],
  [{ tag: 'td', twins: { index: 1, count: 2 } }, 10],
  [{ tag: 'td', twins: { index: 1, count: 6 } }, undefined],
  [{ tag: 'h1', text: 'Another page' }, undefined],
] as const)('%j is on line %s', ([tag, line]) =>
  expect(lineInTemplate(SOURCE, { file: '', props: {}, text: '', ...tag })).toBe(line),
);
