{#
    Scores from confusion counts, equal to scikit-learn's. `counts` is a relation or CTE with the columns in `keys`
    (a list of names), `true_class`, `predicted_class` and `n_cases`. Each macro is a whole query.
#}

{# One row per `keys` and class: n_true, n_predicted, precision, recall, f1. A ratio of no cases is null. #}
{% macro class_scores(counts, keys) %}
    select
        {{ keys | join(', ') }},
        class,
        coalesce(sum(n_cases) filter (true_class = class), 0)::bigint as n_true,
        coalesce(sum(n_cases) filter (predicted_class = class), 0)::bigint as n_predicted,
        coalesce(sum(n_cases) filter (true_class = predicted_class), 0)::bigint as n_correct,
        n_correct / nullif(n_predicted, 0) as "precision",
        n_correct / nullif(n_true, 0) as recall,
        2 * n_correct / nullif(n_true + n_predicted, 0) as f1
    from {{ counts }}, unnest(list_distinct([true_class, predicted_class])) as classes (class)
    group by {{ keys | join(', ') }}, class
{% endmacro %}

{# One row per `keys`. Balanced accuracy is the mean recall of the classes that occur. #}
{% macro overall_scores(counts, keys) %}
    select
        {{ keys | join(', ') }},
        sum(n_true)::bigint as n_cases,
        count(recall) as n_classes,
        avg(recall order by class) as balanced_accuracy,
        sum(n_true * coalesce("precision", 0) order by class) / sum(n_true) as weighted_precision,
        sum(n_correct) / sum(n_true) as weighted_recall,
        sum(n_true * f1 order by class) / sum(n_true) as weighted_f1
    from ({{ class_scores(counts, keys) }})
    group by {{ keys | join(', ') }}
{% endmacro %}
