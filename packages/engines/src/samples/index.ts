export { analyseSample, type SampleOptions } from './analyse';
export type { SampleFile } from './analyser';
export { entropyOf } from './entropy';
export { fileOfSample } from './file-tree';
export { detectType, TYPE_HEAD_BYTES, type FileType } from './file-type';
export { SAMPLE_LIMITS, type SampleLimits } from './limits';
export { stringsOf, type FoundString } from './strings';
export { sampleFormat } from './sample-format';
export { surveyFile, typeOfFile } from './survey';
