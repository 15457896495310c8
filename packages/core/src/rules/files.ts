import type { RuleKind } from './terms';

const YAML_FILE = /\.ya?ml$/i;
const YARA_FILE = /\.yara?$/i;
const HIDDEN = /(?:^|\/)\.[^./]/;
const PAPERWORK = /(?:^|\/)(?:licen[cs]e|readme|version)[^/]*$|\.md$/i;
const SECTION = /^\W{0,2}(title|logsource|detection|correlation|filter):/;

/** Hidden folders hold a repository's own settings, which are often YAML too. */
export const isRuleFileName = (path: string): boolean => YAML_FILE.test(path) && !HIDDEN.test(path);

export const isYaraFileName = (path: string): boolean => YARA_FILE.test(path) && !HIDDEN.test(path);

/** What comes with a collection of rules, and is nothing to import. */
export const isPaperwork = (path: string): boolean =>
  !isRuleFileName(path) && !isYaraFileName(path) && (PAPERWORK.test(path) || HIDDEN.test(path));

export function looksLikeSigma(name: string, lines: readonly string[]): boolean {
  const unindented = lines.filter((line) => !/^[ \t#]/.test(line));
  const sections = new Set(unindented.flatMap((line) => SECTION.exec(line)?.[1] ?? [])).size;
  return sections > 1 || (sections > 0 && YAML_FILE.test(name));
}

const YARA_OPENING = /^(?:(?:import|include)\s*"|(?:(?:private|global)\s+){0,2}rule\s+[^\s:=])/;

/** By its first word after any comments, so that a rule which is half written counts too. */
export function looksLikeYara(text: string): boolean {
  let rest = text.trimStart();
  while (rest.startsWith('//') || rest.startsWith('/*')) {
    const closer = rest.startsWith('//') ? '\n' : '*/';
    const end = rest.indexOf(closer, 2);
    if (end < 0) return false;
    rest = rest.slice(end + closer.length).trimStart();
  }
  return YARA_OPENING.test(rest);
}

/** Sigma's comments begin with `#`, so a text that opens with YARA's is YARA. */
export const ruleKindOf = (text: string): RuleKind =>
  looksLikeYara(text) || /^\s*\/[/*]/.test(text) ? 'yara' : 'sigma';

/** Undefined unless it is mostly rules, or is named for them. Both kinds are read from either. */
export function ruleKindOfArchive(
  name: string,
  entryNames: readonly string[],
): RuleKind | undefined {
  const files = entryNames.filter((path) => !path.endsWith('/') && !isPaperwork(path));
  const [sigma, yara] = [files.filter(isRuleFileName).length, files.filter(isYaraFileName).length];
  if (2 * (sigma + yara) > files.length) return yara > sigma ? 'yara' : 'sigma';
  if (/sigma/i.test(name) && (sigma > 0 || files.length === 0)) return 'sigma';
  return /yara/i.test(name) && (yara > 0 || files.length === 0) ? 'yara' : undefined;
}
