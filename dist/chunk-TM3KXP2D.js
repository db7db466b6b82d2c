import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createHash as e}from"node:crypto";function s(t,r=16){return e("sha256").update(t).digest("hex").slice(0,r)}export{s as a};
