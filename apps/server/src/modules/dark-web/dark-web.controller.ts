import { Controller } from '@nestjs/common';
import { api, type LeakNotice, type LeakSummary, type Page, type WatchedTerm } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { NoticesService } from './notices.service';
import { TermsService } from './terms.service';

const { leakNotices: notices, watchedTerms: terms } = api;

@Controller()
export class DarkWebController {
  constructor(
    private readonly noticesService: NoticesService,
    private readonly termsService: TermsService,
  ) {}

  @Route(notices.list)
  listNotices(@Input() { scope, query }: Call<typeof notices.list>): Promise<Page<LeakNotice>> {
    return this.noticesService.list(scope, query);
  }

  @Route(notices.summary)
  summary(@Input() { scope }: Call<typeof notices.summary>): Promise<LeakSummary> {
    return this.noticesService.summary(scope);
  }

  @Route(terms.list)
  listTerms(@Input() { scope, query }: Call<typeof terms.list>): Promise<Page<WatchedTerm>> {
    return this.termsService.list(scope, query);
  }

  @Route(terms.suggestions)
  suggestions(@Input() { scope }: Call<typeof terms.suggestions>): Promise<string[]> {
    return this.termsService.suggestions(scope);
  }

  @Route(terms.create)
  watch(@Input() { scope, body }: Call<typeof terms.create>): Promise<WatchedTerm> {
    return this.termsService.create(scope, body);
  }

  @Route(terms.remove)
  unwatch(@Input() { scope, params }: Call<typeof terms.remove>): Promise<void> {
    return this.termsService.remove(scope, params.id);
  }
}
