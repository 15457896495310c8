// Loaded only for a scan with Sigma rules.
export { MAX_SIGMA_TEXT_LENGTH, parseSigma } from '@parapet/engines';
