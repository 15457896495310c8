import { Controller } from '@nestjs/common';
import { api, type IndicatorMark, type Page, type WarningList } from '@parapet/core';
import { Input, Route, type Call } from '../../../platform/http/route';
import { MarksService } from './marks.service';
import { WarningListsService } from './warning-lists.service';

const { indicatorMarks: marks, warningLists: lists } = api;

@Controller()
export class QualityController {
  constructor(
    private readonly marksService: MarksService,
    private readonly listsService: WarningListsService,
  ) {}

  @Route(marks.list)
  listMarks(@Input() { scope, query }: Call<typeof marks.list>): Promise<Page<IndicatorMark>> {
    return this.marksService.list(scope, query);
  }

  @Route(marks.create)
  mark(@Input() { scope, body }: Call<typeof marks.create>): Promise<IndicatorMark[]> {
    return this.marksService.create(scope, body);
  }

  @Route(marks.remove)
  unmark(@Input() { scope, params }: Call<typeof marks.remove>): Promise<void> {
    return this.marksService.remove(scope, params.id);
  }

  @Route(lists.list)
  listLists(@Input() { scope, query }: Call<typeof lists.list>): Promise<Page<WarningList>> {
    return this.listsService.list(scope, query);
  }

  @Route(lists.remove)
  removeList(@Input() { scope, params }: Call<typeof lists.remove>): Promise<void> {
    return this.listsService.remove(scope, params.id);
  }
}
