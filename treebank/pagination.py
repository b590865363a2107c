from rest_framework.pagination import PageNumberPagination


class Pagination(PageNumberPagination):
    page_size, max_page_size = 100, 1000
    page_size_query_param = "page_size"
    page_size_query_description = (
        f"{page_size} unless given. More than {max_page_size} is cut to that."
    )
