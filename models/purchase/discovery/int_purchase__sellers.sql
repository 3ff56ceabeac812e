{{ ranked_sellers(ref('int_purchase__past_purchases'), carry=['category_key']) }}
