import { Controller } from '@nestjs/common';
import { api, formatCount, MINUTE, type Extraction } from '@parapet/core';
import { DamagedFile, wholeText } from '@parapet/engines';
import { Refusal } from '../../../platform/http/refusal';
import { Input, Route, type Call } from '../../../platform/http/route';
import { Workers } from '../../../platform/workers/workers';
import { extractValues } from './extract.task';

const MAX_TEXT_BYTES = 10_000_000;
const MAX_VALUES = 100_000;
const { extract } = api.indicators;

@Controller()
export class ExtractController {
  constructor(private readonly workers: Workers) {}

  @Route(extract)
  async extract(@Input() { file }: Call<typeof extract>): Promise<Extraction> {
    const text = await wholeText(file, MAX_TEXT_BYTES).catch((error: unknown) => {
      throw error instanceof DamagedFile ? new Refusal(400, 'damaged_file', error.message) : error;
    });
    if (text.includes('\0') || text.startsWith('%PDF-'))
      throw new Refusal(400, 'damaged_file', 'This is not text. Save the document as text first');
    const extraction = await this.workers.run(extractValues, text, { timeLimit: MINUTE });
    if (extraction.found.length + extraction.unread.length > MAX_VALUES)
      throw Refusal.tooLarge(`A text may hold at most ${formatCount(MAX_VALUES)} values`);
    return extraction;
  }
}
