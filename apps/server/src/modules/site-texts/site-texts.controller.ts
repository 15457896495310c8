import { Controller } from '@nestjs/common';
import { api, type LegalPage, type VersionedSiteTexts } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { SiteTextsService } from './site-texts.service';

@Controller()
export class SiteTextsController {
  constructor(private readonly site: SiteTextsService) {}

  @Route(api.siteTexts.get)
  texts(): Promise<VersionedSiteTexts> {
    return this.site.texts();
  }

  @Route(api.siteTexts.update)
  saveTexts(
    @Input() { scope, body }: Call<typeof api.siteTexts.update>,
  ): Promise<VersionedSiteTexts> {
    return this.site.saveTexts(scope, body);
  }

  @Route(api.legalPages.get)
  legalPage(@Input() { params }: Call<typeof api.legalPages.get>): Promise<LegalPage> {
    return this.site.legalPage(params.id);
  }

  @Route(api.legalPages.update)
  saveLegalPage(
    @Input() { scope, params, body }: Call<typeof api.legalPages.update>,
  ): Promise<LegalPage> {
    return this.site.saveLegalPage(scope, params.id, body);
  }

  @Route(api.legalPages.reset)
  resetLegalPage(
    @Input() { scope, params, body }: Call<typeof api.legalPages.reset>,
  ): Promise<LegalPage> {
    return this.site.saveLegalPage(scope, params.id, body);
  }
}
