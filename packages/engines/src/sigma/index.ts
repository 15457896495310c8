export type { SigmaState } from './correlation/correlator';
export { SIGMA_FORMAT } from './files';
export { Findings, type SigmaFinding } from './findings';
export { describeLogSource, ruleQuery, type LogSourceDescription } from './hunt-query';
export { joinBatch, SigmaInspector, type BatchOptions, type SigmaResult } from './inspector';
export { logSourceName } from './log-sources/catalogue';
export {
  MAX_SIGMA_TEXT_LENGTH,
  parseSigma,
  type ParsedSigma,
  type SigmaProblem,
} from './parsing/parse';
export { withDependencies } from './references';
export type { RuleFacts, SigmaLogSource, SigmaRule } from './rule';
export { SigmaRuleSet, type SigmaOptions } from './rule-set';
