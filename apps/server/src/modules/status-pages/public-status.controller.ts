import { Controller } from '@nestjs/common';
import { api, type PublicStatus } from '@parapet/core';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { badgeKinds, drawBadge } from './badges';
import { PublishedPages } from './published-pages';

const { get, badge } = api.publicStatus;

const EMBEDDABLE = {
  'cross-origin-resource-policy': 'cross-origin',
  'cache-control': 'public, max-age=30',
};

@Controller()
export class PublicStatusController {
  constructor(private readonly published: PublishedPages) {}

  @Route(get)
  get(@Input() { params }: Call<typeof get>): Promise<PublicStatus> {
    return this.published.get(params.name);
  }

  @Route(badge)
  async badge(@Input() { params, reply }: Call<typeof badge>): Promise<string> {
    const page = await this.published.get(params.name);
    const service = page.groups
      .flatMap(({ services }) => services)
      .find(({ key }) => key === params.key);
    const kind = badgeKinds(page).find((offered) => `${offered}.svg` === params.file);
    if (!service || !kind) throw Refusal.notFound('such badge');
    const image = drawBadge(service, kind);
    reply.type(`${badge.download}; charset=utf-8`).headers(EMBEDDABLE);
    return image;
  }
}
