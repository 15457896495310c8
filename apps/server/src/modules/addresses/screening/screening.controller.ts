import { Controller } from '@nestjs/common';
import { api, type AddressAnalysis, type AddressLabel, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../../platform/http/route';
import { AddressScreening } from './address-screening';
import { LabelsService } from './labels.service';

const { addresses, addressLabels: labels } = api;

@Controller()
export class ScreeningController {
  constructor(
    private readonly screening: AddressScreening,
    private readonly labelsService: LabelsService,
  ) {}

  @Route(addresses.screen)
  screen(@Input() { scope, body }: Call<typeof addresses.screen>): Promise<AddressAnalysis[]> {
    return this.screening.screenTyped(scope, 'addresses', body.addresses);
  }

  @Route(addresses.find)
  find(@Input() { scope, body }: Call<typeof addresses.find>): Promise<AddressAnalysis[]> {
    return this.screening.screenText(scope, body.text);
  }

  @Route(labels.list)
  listLabels(@Input() { scope, query }: Call<typeof labels.list>): Promise<Page<AddressLabel>> {
    return this.labelsService.list(scope, query);
  }

  @Route(labels.set)
  setLabel(@Input() { scope, body }: Call<typeof labels.set>): Promise<AddressLabel> {
    return this.labelsService.set(scope, body);
  }

  @Route(labels.remove)
  removeLabel(@Input() { scope, params }: Call<typeof labels.remove>): Promise<void> {
    return this.labelsService.remove(scope, params.id);
  }
}
