import type { Context } from 'hono';
import { imageType } from '../campaigns/shown-item.js';
import { blobsIn } from '../infra/postgres/blobs.js';
import type { Queryable } from '../infra/postgres/database.js';
import type { Item } from '../schemas/item.js';
import { found } from './page.js';

export async function sendImage(c: Context, db: Queryable, item: Item): Promise<Response> {
  const image = await blobsIn(db).get(found(item.vision).image);
  return c.body(new Uint8Array(image), 200, { 'content-type': imageType(image) });
}
