import accountTakeover from '../../../content/rules/account-takeover.yml';
import cloud from '../../../content/rules/cloud.yml';
import linux from '../../../content/rules/linux.yml';
import web from '../../../content/rules/web.yml';
import windows from '../../../content/rules/windows.yml';
import files from '../../../content/yara/files.yar';
import { parseYara } from './yara/parse';
import type { YaraRule } from './yara/rule';

/** The text of each file of Sigma rules that comes with Parapet. */
export const BUILT_IN_RULES: readonly string[] = [accountTakeover, cloud, linux, web, windows];

export const BUILT_IN_YARA: string = files;

export const builtInYaraRules = (): YaraRule[] => parseYara(BUILT_IN_YARA, { trusted: true }).rules;
