// The claims about requests and downloads. The recorder, `enrich` and the replay share them.
export * from './download.ts';
export { type ExpectedValue, fitsValue, type JourneyStep } from './entered-fields.ts';
export { BROKEN_VALUE, faultInFile, SIGNATURES } from './file-content.ts';
export { type Body, type Call, callsOf, errorInAnswer, type Field, isObject, readJson } from './request-body.ts';
export { isAnalytics, isOfDevServer, isOwnSite, isWrite, READING_METHODS } from './request-purpose.ts';
export * from './write.ts';
