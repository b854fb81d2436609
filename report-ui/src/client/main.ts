import { enableComparisons } from './comparisons.ts';
import { enableCopying } from './copying.ts';
import { enableEnlarging } from './enlarging.ts';
import { enableFiltering } from './filtering.ts';

// Set before the first paint, so that the controls that need this script cause no shift.
document.documentElement.classList.add('scripted');

document.addEventListener('DOMContentLoaded', () => {
  enableCopying();
  enableComparisons();
  enableEnlarging();
  enableFiltering();
});
