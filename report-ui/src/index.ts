// Renders a result as an HTML report.
export { imagePaths } from './spec/image-sources.ts';
export { renderSpecReport, type SpecReportOptions } from './spec/spec-report.tsx';
export { renderSuiteReport, type SuiteReportOptions } from './suite/suite-report.tsx';
