import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var r=class extends Error{name="SetupError";hint;problems;constructor(e,s,t=[]){super(e),this.hint=s,this.problems=t}};function o(n){let e=n?.message;return typeof e=="string"?e:String(n)}export{r as a,o as b};
