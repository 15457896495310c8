import { useCall } from '@parapet/api-client/react';
import { api, NO_SITE_TEXTS, type SiteTexts } from '@parapet/core';

/** Until they load, and if they cannot, a page makes no claims and its forms still work. */
export function useSiteTexts(): SiteTexts {
  return useCall(api.siteTexts.get).data ?? NO_SITE_TEXTS;
}
