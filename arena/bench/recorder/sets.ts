// The benchmark's subjects, in the sets for which docs/benchmarks.md gives results.
import { AG_GRID } from './apps/ag-grid.ts';
import { ALPINE_TAILWIND } from './apps/alpine-tailwind.ts';
import { ANTD } from './apps/antd.ts';
import { BOOTSTRAP } from './apps/bootstrap.ts';
import { CHARTJS } from './apps/chartjs.ts';
import { ECHARTS } from './apps/echarts.ts';
import { ELEMENT_PLUS } from './apps/element-plus.ts';
import { FULLCALENDAR } from './apps/fullcalendar.ts';
import { JQUERY_UI } from './apps/jquery-ui.ts';
import { JSONEDITOR } from './apps/jsoneditor.ts';
import { LEAFLET } from './apps/leaflet.ts';
import { MONACO } from './apps/monaco.ts';
import { MUI } from './apps/mui.ts';
import { NODE_RED } from './apps/node-red.ts';
import { QUILL } from './apps/quill.ts';
import { REVEAL } from './apps/reveal.ts';
import { SHOELACE } from './apps/shoelace.ts';
import { SORTABLEJS } from './apps/sortablejs.ts';
import { SWAGGER_UI } from './apps/swagger-ui.ts';
import { SWIPER } from './apps/swiper.ts';
import { TABULATOR } from './apps/tabulator.ts';
import { TINYMCE } from './apps/tinymce.ts';
import { TODOMVC_REACT } from './apps/todomvc-react.ts';
import { VUETIFY } from './apps/vuetify.ts';
import { subjectOfCase } from './gesture-case.ts';
import { EFFECT_CASES } from './gestures/effects.ts';
import { KEYBOARD_CASES } from './gestures/keyboard.ts';
import { PLACE_CASES } from './gestures/places.ts';
import { POINTER_CASES } from './gestures/pointer.ts';
import { subjectOfApp } from './real-app.ts';
import type { Subject } from './subject.ts';
import { LIST_CASES } from './visual-changes/lists.ts';
import { STYLE_CASES } from './visual-changes/styles.ts';
import { MOTION_CASES } from './visual-changes/motion.ts';

export const SETS: Record<string, Subject[]> = {
  gestures: [...POINTER_CASES, ...KEYBOARD_CASES, ...PLACE_CASES, ...EFFECT_CASES].map(subjectOfCase),
  'visual-changes': [...MOTION_CASES, ...STYLE_CASES, ...LIST_CASES].map(subjectOfCase),
  'apps-and-editors': [
    AG_GRID,
    CHARTJS,
    ELEMENT_PLUS,
    JSONEDITOR,
    NODE_RED,
    QUILL,
    REVEAL,
    SHOELACE,
    SORTABLEJS,
    TODOMVC_REACT,
  ].map(subjectOfApp),
  'form-libraries': [ALPINE_TAILWIND, BOOTSTRAP, FULLCALENDAR, LEAFLET, MUI, TINYMCE].map(subjectOfApp),
  'dashboard-libraries': [ANTD, ECHARTS, JQUERY_UI, MONACO, SWAGGER_UI, SWIPER, TABULATOR, VUETIFY].map(subjectOfApp),
};
