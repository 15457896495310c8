import { z } from 'zod';
import { timeSchema } from '../api/values';
import { SECURITY_GRADES } from './grade';
import { CHECK_STATUSES, checkFindingSchema } from './monitoring-log';

const certificateReportSchema = z.object({
  checkedAt: timeSchema,
  status: z.enum(CHECK_STATUSES),
  protocol: z.string().describe('Such as TLSv1.3'),
  trusted: z.boolean().describe('It is valid for this host, up to a trusted authority'),
  expiresAt: timeSchema.describe('The earliest expiry in the chain'),
  names: z.array(z.string()).describe("The hosts that the site's certificate is for"),
  chain: z
    .array(
      z.object({
        subject: z.string(),
        issuer: z.string(),
        validFrom: timeSchema,
        expiresAt: timeSchema,
        fingerprint: z.string().describe('SHA-256'),
      }),
    )
    .describe("From the site's certificate towards its authority"),
  findings: z.array(checkFindingSchema),
});
export type SiteCertificate = z.infer<typeof certificateReportSchema>;

const securityReportSchema = z.object({
  checkedAt: timeSchema,
  score: z.number().int(),
  grade: z.enum(SECURITY_GRADES),
  findings: z.array(checkFindingSchema).describe('Worst first'),
  scriptOrigins: z.array(z.string()).nullable().describe('Null when the page could not be read'),
});
export type SiteSecurity = z.infer<typeof securityReportSchema>;

export const websiteReportSchema = z
  .object({
    certificate: certificateReportSchema.nullable(),
    security: securityReportSchema.nullable(),
  })
  .meta({ id: 'WebsiteReport' });
export type WebsiteReport = z.infer<typeof websiteReportSchema>;
