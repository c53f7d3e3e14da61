# Words and phrases that need no tagger, with commas between them.

connectives:
  addition:
    label: connectives of addition
    en: also, moreover, furthermore, besides, in addition, additionally, what's more, as well
    de: auch, außerdem, ausserdem, zudem, ebenfalls, darüber hinaus, sowie
    it: anche, inoltre, pure, in più, oltre a
    es: también, además, asimismo, igualmente
    pt: também, além disso, igualmente
    fr: aussi, de plus, en outre, également, par ailleurs
    nl: ook, bovendien, daarnaast, verder
    cs: také, taky, navíc, kromě toho, rovněž
    ru: также, тоже, кроме того
    ar: أيضا, أيضاً, وأيضا, كذلك, وكذلك, بالإضافة
    ko: 그리고, 또, 또한, 게다가, 뿐만 아니라
    zh: 而且, 并且, 另外, 此外
  contrast:
    label: connectives of contrast
    en: but, however, although, though, whereas, nevertheless, despite, on the other hand, in contrast, on the contrary
    de: aber, jedoch, obwohl, trotzdem, dennoch, allerdings, sondern, andererseits, dagegen
    it: ma, però, tuttavia, invece, anche se, nonostante, benché, comunque
    es: pero, aunque, sino, sin embargo, no obstante, en cambio, a pesar de
    pt: mas, porém, embora, contudo, no entanto, apesar de
    fr: mais, cependant, pourtant, toutefois, néanmoins, par contre, malgré
    nl: maar, echter, hoewel, toch, daarentegen, ondanks
    cs: ale, však, avšak, přesto, ačkoli, ačkoliv, i když, naopak
    ru: но, однако, хотя, зато, несмотря на
    ar: لكن, ولكن, لكنه, ولكنه, رغم, بينما, بل
    ko: 그러나, 하지만, 그런데, 그렇지만, 반면에
    zh: 但是, 可是, 不过, 虽然, 然而
  cause:
    label: connectives of cause
    en: because, due to, owing to, thanks to
    de: weil, denn, wegen, aufgrund, nämlich
    it: perché, perchè, poiché, siccome, dato che, visto che, a causa
    es: porque, ya que, puesto que, debido a, a causa de
    pt: porque, pois, já que, devido a, por causa de
    fr: parce, car, puisque, à cause, grâce à
    nl: omdat, want, doordat, aangezien, vanwege
    cs: protože, jelikož, neboť, kvůli, díky
    ru: потому что, так как, поскольку, из-за
    ar: لأن, لأنه, لأنها, لأني, لأنني, بسبب
    ko: 왜냐하면, 때문에, 때문이다, 때문입니다
    zh: 因为, 由于
  result:
    label: connectives of result
    en: therefore, thus, hence, consequently, as a result, that's why, that is why, for this reason
    de: deshalb, deswegen, daher, darum, also, folglich, somit
    it: quindi, perciò, dunque, pertanto, per questo, di conseguenza
    es: entonces, por eso, por lo tanto, así que, en consecuencia
    pt: portanto, por isso, então, assim
    fr: donc, alors, ainsi, par conséquent
    nl: dus, daarom, daardoor, zodat
    cs: proto, takže, tedy, tudíž
    ru: поэтому, следовательно, таким образом
    ar: لذلك, ولذلك, لذا, ولهذا, فلذلك
    ko: 그래서, 따라서, 그러므로, 그러니까
    zh: 所以, 因此, 于是
  condition:
    label: connectives of condition
    en: if, unless, as long as, provided that, otherwise
    de: wenn, falls, sofern, sonst
    it: se, purché, altrimenti, nel caso
    es: si, a menos que, siempre que
    pt: caso, a menos que, desde que
    fr: si, sinon, à condition
    nl: indien, tenzij, mits
    cs: jestli, jestliže, pokud, kdyby
    ru: если, иначе
    ar: إذا, وإذا, لو, ولو
    ko: 만약, 만약에, 만일, 그러면
    zh: 如果, 要是, 只要
  example:
    label: connectives of example
    en: for example, for instance, such as, e.g.
    de: zum Beispiel, z.B., beispielsweise
    it: per esempio, ad esempio
    es: por ejemplo
    pt: por exemplo
    fr: par exemple
    nl: bijvoorbeeld
    cs: například, např
    ru: например
    ar: مثلا, مثلاً, على سبيل المثال
    ko: 예를 들면, 예를 들어, 예를 들어서
    zh: 比如, 例如
  sequence:
    label: connectives of sequence
    en: firstly, secondly, thirdly, first of all, then, finally, lastly, after that, afterwards
    de: zuerst, erstens, zweitens, dann, danach, schließlich, zunächst
    it: prima di tutto, innanzitutto, poi, infine, alla fine
    es: primero, luego, después, finalmente, por último, en primer lugar
    pt: primeiro, depois, finalmente, por fim
    fr: premièrement, ensuite, puis, enfin, finalement
    nl: eerst, ten eerste, daarna, vervolgens, ten slotte
    cs: nejdřív, nejprve, potom, pak, nakonec
    ru: сначала, потом, затем, наконец, во-первых
    ar: ثم, أولا, ثانيا, أخيرا, وأخيرا, بعد ذلك, وبعد ذلك
    ko: 먼저, 첫째, 둘째, 다음에, 마지막으로
    zh: 首先, 然后, 其次, 最后
  conclusion:
    label: connectives of conclusion
    en: in conclusion, to sum up, in summary, to conclude, in short, in a word, all in all
    de: zusammenfassend, abschließend, insgesamt, zum Schluss
    it: in conclusione, insomma, per concludere
    es: en conclusión, en resumen, para concluir
    pt: em conclusão, em suma, em resumo
    fr: en conclusion, en résumé, pour conclure, bref
  emphasis:
    label: connectives of emphasis
    en: indeed, in fact, actually, of course, especially, above all
    de: tatsächlich, natürlich, eigentlich, vor allem, besonders
    it: infatti, in effetti, naturalmente, soprattutto, davvero
    es: de hecho, por supuesto, sobre todo, en realidad
    pt: de fato, de facto, sobretudo, na verdade
    fr: en effet, en fait, bien sûr, surtout
  opinion:
    label: phrases of opinion
    en: I think, I believe, I feel, in my opinion, in my view, from my point of view, personally
    de: ich denke, ich glaube, ich finde, meiner Meinung, meiner Ansicht
    it: secondo me, penso, credo, a mio parere, a mio avviso
    es: creo que, pienso que, en mi opinión, me parece
    pt: acho que, penso que, na minha opinião
    fr: je pense, je crois, à mon avis, selon moi
    nl: ik denk, ik vind, volgens mij
    cs: myslím, podle mě, podle mého názoru
    ru: я думаю, по-моему, мне кажется

# What the stop-words package's lists lack.
function words:
  en: will, can, may, might, must, shall, also, however, many, much, every, another, just, even, still, often, always,
    never, really, almost, without, within, since, although, though, whether, therefore, us, one, already, maybe, else
  de: können, möchte, möchten, muss, müssen, mehr, schon, immer, gern, gerne, ganz, ja, bitte, vielleicht, dass, beim
  it: ma, però, molto, poi, già, così, me, te, ne, ci, tutti, anche, ancora, sempre, forse, ecco, tra, fra, dopo
  ar: أن, إلى, على, عن, في, من, إن, أنا, نحن, أنت, هم, هنا, هناك, ليس, عندما, لما, لأن, لكن, ولكن, ثم, أو, يا, إلا, جدا,
    لي, لنا, له, لها, به, بها, فيه, فيها, منه, منها, عليه, وهو, وهي, وأنا, ونحن, وفي, ومن, وبعد, وكان, كنت, كنا, الى, فى
