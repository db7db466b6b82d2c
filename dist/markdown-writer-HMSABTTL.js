import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b}from"./chunk-5WGABJB5.js";import"./chunk-ATBPBDG7.js";import"./chunk-O6YT6LL4.js";import"./chunk-PQ7M7EY4.js";export{b as fitMarkdown,a as writeMarkdown};
