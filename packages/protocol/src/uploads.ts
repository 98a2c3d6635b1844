import * as z from "zod";

export const UploadName = z
  .string()
  .regex(/^[^/\\\0\r\n]{1,200}$/u, "must be 1 to 200 characters, with no slash, NUL or line break");

export const Upload = z.object({
  id: z.string(),
  url: z.string(),
  name: z.string(),
  size: z.int().min(1),
  mime: z.string(),
});
export type Upload = z.infer<typeof Upload>;
