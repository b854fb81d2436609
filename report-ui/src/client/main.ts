// The script that is inlined in every report.
import { enableComparisons } from './image-comparison.ts';
import { enableCopying } from './copy-button.ts';
import { enableLightbox } from './lightbox.ts';
import { enableFiltering } from './spec-filter.ts';

// Set before the first paint, so that the controls that need this script cause no shift.
document.documentElement.classList.add('scripted');

document.addEventListener('DOMContentLoaded', () => {
  enableCopying();
  enableComparisons();
  enableLightbox();
  enableFiltering();
});
