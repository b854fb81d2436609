import { expect, it } from 'vitest';
import { fitUpload } from './fit-upload.ts';
import { emptyRecording, type Entry } from './model.ts';

const upload = (id: number): Entry => ({
  id,
  step: { action: 'upload', selector: 'input', files: [{ name: 'a.jpg', base64: 'A'.repeat(15e6) }] },
  checks: [],
  warnings: [],
});

it('names files by path, and says so, once a spec could not hold them', () => {
  const recording = { ...emptyRecording('id', 0), entries: [upload(1)] };
  expect(fitUpload(recording, upload(1)).warnings).toEqual([]);
  expect(fitUpload(recording, upload(2))).toMatchObject({
    step: { files: ['fixtures/a.jpg'] },
    warnings: [{ kind: 'unreplayable' }],
  });
});
