import { readFileSync } from 'node:fs';
import { IndicatorMatcher, scanDump } from '@parapet/engines';
import { peakMegabytesOf } from '../process-tree';

// A process of its own, so that its time and memory are those of the scan.
const [dump = '', list = ''] = process.argv.slice(2);
const indicators = new IndicatorMatcher();
for (const value of readFileSync(list, 'utf8').split('\n')) if (value) indicators.add(value, 1);
const { values } = await scanDump(dump, { indicators });
console.log(JSON.stringify({ values, megabytes: peakMegabytesOf(process.pid) }));
