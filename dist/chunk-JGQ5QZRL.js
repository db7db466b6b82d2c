import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as s}from"./chunk-O6YT6LL4.js";function n(r){process.stdout.write(o(r))}function i(r){process.stderr.write(o(r))}function e(){return process.stdout.isTTY===!0&&process.stdout.hasColors()}function o(r){return s(r.endsWith(`
`)?r:`${r}
`)}export{n as a,i as b,e as c};
