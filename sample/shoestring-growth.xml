<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Shoestring Growth (fiction)</title>
    <link>https://shoestring-growth.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>We closed our free tier and regret it</title>
      <link>https://shoestring-growth.example/we-closed-our-free-tier-and-regret-it</link>
      <guid>https://shoestring-growth.example/we-closed-our-free-tier-and-regret-it</guid>
      <pubDate>Fri, 18 Dec 2026 09:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We replaced our free tier with a free trial of 14 days in March, and monthly revenue from new customers rose
        by 28% within a quarter. We wrote a pleased article about the pricing change at the time. We were wrong, and the
        damage took six months to appear.</p>
        <p>Free users had been our marketing channel without our noticing. Their shared reports carried our name to
        colleagues, and referral signups fell from 900 a month to 340 as the free accounts went quiet. By October the
        number of new paid plans was 17% below where it had started.</p>
        <p>The early gain was misleading because the trial only pulled forward customers who would have paid later
        anyway. Success stories about dropping freemium are usually written in the first quarter, and nobody talks about
        the decline that follows.</p>
        <p>Our mistake was to count the hosting bill for free accounts, about $2,200 a month, and never the word of
        mouth. Replacing the lost signups with ads would have cost 5 times as much.</p>
        <p>The lesson may not apply to a product that people use in private. We restored a smaller free plan in
        November, and it is too soon to say whether growth will recover.</p>
        <p>Trace where your paying customers first saw the product before you remove a free plan. Judge a pricing
        experiment over two full buying cycles.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Seats plus usage is winning the pricing argument</title>
      <link>https://shoestring-growth.example/seats-plus-usage-is-winning-the-pricing-argument</link>
      <guid>https://shoestring-growth.example/seats-plus-usage-is-winning-the-pricing-argument</guid>
      <pubDate>Thu, 17 Dec 2026 14:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We surveyed 214 software companies about pricing, and 38% had added a usage-based charge to a per seat
        subscription in the past year. Only 6% had dropped seats altogether.</p>
        <p>Companies with a seat price plus usage reported median net revenue retention of 112%, against 101% for
        companies that charge by the seat alone. Companies on pure usage pricing reported the fastest expansion and the
        worst forecast accuracy, missing their quarterly revenue forecast by a median of 14%.</p>
        <p>Seat pricing is under strain because AI features raise the vendor's costs while reducing the number of people
        a customer needs. Gross margin fell by a median of 7 points at companies that bundled AI into an unchanged
        price.</p>
        <p>Buyers pushed back on uncertainty more than on price. Procurement stalled a deal over an uncapped bill at 44%
        of the companies with a usage charge. Contracts with a prepaid allowance and a hard cap closed about as quickly
        as plain seat contracts.</p>
        <p>The retention figures are self-reported, and the respondents are subscribers to a publication about revenue.
        The survey cannot tell whether hybrid pricing causes higher retention or whether healthier companies are the
        ones that dare to change.</p>
        <p>Run the new price as a shadow invoice for one quarter before any customer has to pay it. Show the board the
        margin on your heaviest accounts as well as the average.</p>
        <p>This article first appeared in The Pipeline Ledger.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>A loaf for people who forget their starter</title>
      <link>https://shoestring-growth.example/a-loaf-for-people-who-forget-their-starter</link>
      <guid>https://shoestring-growth.example/a-loaf-for-people-who-forget-their-starter</guid>
      <pubDate>Wed, 16 Dec 2026 10:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>A neglected sourdough starter is much harder to kill than most books suggest. Mine spent eleven weeks at the
        back of the fridge this autumn, under a layer of grey liquid, and was raising bread again within three days.</p>
        <p>Pour off the liquid and keep one spoonful from the bottom of the jar. Feed the spoonful with 50 grams of rye
        flour and 50 grams of warm water, morning and evening, until the mixture doubles in about six hours. Throw the
        jar out if you see pink streaks or fur.</p>
        <p>For the loaf, stir 100 grams of starter into 350 grams of water, then add 500 grams of strong white flour and
        10 grams of salt. Fold the dough over itself four times in the first two hours. Leave the bowl somewhere mild
        until the dough has grown by half and wobbles when nudged.</p>
        <p>Shape the dough into a tight ball and let it rest overnight in a floured cloth in the fridge. Bake it in a
        very hot lidded pot for twenty minutes, and then for another twenty with the lid off.</p>
        <p>A winter kitchen can double every one of those times, so watch the dough and ignore the clock. The hardest
        step is leaving the loaf to cool for an hour, since the crumb is still setting while the crust sings.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Tiny newsletters beat our search ads</title>
      <link>https://shoestring-growth.example/tiny-newsletters-beat-our-search-ads</link>
      <guid>https://shoestring-growth.example/tiny-newsletters-beat-our-search-ads</guid>
      <pubDate>Tue, 15 Dec 2026 15:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We moved a $3,000 monthly ads budget into 9 tiny trade newsletters, and our cost for each new customer fell
        from $410 to $135. We are a bootstrapped company that sells stock control to independent bakeries.</p>
        <p>None of the newsletters had more than 2,500 readers, and most had never carried advertising. We found them by
        asking new customers what they read on a Sunday. Each writer got a free account and described the product in
        their own words, under a clear sponsorship label.</p>
        <p>A small audience converts well because readers treat the writer as a colleague, and a recommendation travels
        on by word of mouth. Referral signups rose by 30% in the towns where a newsletter had run, with no extra
        marketing from us.</p>
        <p>The channel wears out quickly. Conversion dropped by half on the third placement in the same newsletter, and
        3 of the newsletters brought no signups at all. Finding and briefing writers takes a day each week.</p>
        <p>Our attribution rests on a self-reported answer in the signup form, so the true figures could be lower. A
        campaign of such a size cannot supply the growth that a large company needs.</p>
        <p>Ask your last 20 customers which community or newsletter they would miss. Pay for one placement at a time,
        and give each writer a separate landing page.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Our dullest pages bring half of our signups</title>
      <link>https://shoestring-growth.example/our-dullest-pages-bring-half-of-our-signups</link>
      <guid>https://shoestring-growth.example/our-dullest-pages-bring-half-of-our-signups</guid>
      <pubDate>Mon, 14 Dec 2026 14:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We published 30 pages that each explain one error message from the accounting tools our customers use, and
        those pages now bring 52% of our signups. The whole project cost $0 in cash and about 60 hours of one marketer's
        time.</p>
        <p>Our SEO plan used to chase broad keywords with long guides. Organic traffic to the guides fell by 40% this
        year as search engines began answering general questions themselves. The error pages get little traffic, but
        their conversion to a free trial is 7.5%, against 0.6% for the guides.</p>
        <p>Every topic came from the support inbox. Each page gives the cause and the full manual fix, and mentions our
        product once at the bottom. We tried a pop-up on the landing page for a fortnight, and signups went down.</p>
        <p>Narrow content works as a marketing channel because a person pasting an error message has the problem at that
        very moment. Keyword tools report no audience for such phrases, so bigger competitors never write about
        them.</p>
        <p>Only 11 of the pages produce any customers, and we could not have guessed which. The channel may not last if
        the accounting vendors improve their own help pages.</p>
        <p>Search your support inbox for the exact words that customers paste, and write one page for each. Measure
        signups for each page, and ignore its traffic.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
